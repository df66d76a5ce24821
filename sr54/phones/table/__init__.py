"""The players' side of the table: seats, questions, proposals and pages. It knows no HTTP."""
