"""Types, metering, and loops over families of sets."""
