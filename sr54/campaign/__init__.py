"""The demos, the stock library and imported sheets, in the GM's language."""
