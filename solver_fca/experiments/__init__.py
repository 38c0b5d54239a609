"""Families of instances with known answers, and a runner that times and checks methods on them."""
