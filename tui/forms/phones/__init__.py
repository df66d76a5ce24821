"""Opening the table to the phones, and playing what they propose."""
