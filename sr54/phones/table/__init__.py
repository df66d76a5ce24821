"""The players' side of the table: seats, questions, proposals and pages, with no HTTP."""
