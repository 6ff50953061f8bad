"""Blind review: which texts there are, who gets which, and what a reviewer may be shown."""
