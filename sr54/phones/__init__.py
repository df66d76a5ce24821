"""Play from phones: the seats and pages, and the web server that serves them."""
