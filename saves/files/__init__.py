"""One save on disk: its bytes, its lock, and who may use it."""
