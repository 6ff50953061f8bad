"""Engines run in processes of their own, so that none can delay or take down the server."""
