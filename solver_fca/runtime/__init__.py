"""How work is carried out: its limits, and threads, child processes and clusters."""
