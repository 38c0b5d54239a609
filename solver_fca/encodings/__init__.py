"""From a context and a question to a `Formula`. Nothing here solves one."""
