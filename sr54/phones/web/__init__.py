"""The phones' server and their page. Nothing imports it until the GM opens the table."""
