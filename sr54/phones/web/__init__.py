"""The phones' web server and its page. Nothing imports it until the GM opens the table."""
