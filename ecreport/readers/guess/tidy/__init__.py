"""One table without what people add for readers, and with a row for each item of its lists."""
