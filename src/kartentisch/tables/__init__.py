"""Who sits where, who may do what, and whose bot is due. Knows no HTTP and no SQL."""
