"""The building blocks of forms: fields, pickers, previews and layout."""
