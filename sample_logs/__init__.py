"""Logs of simulated participants, recorded by rehearsing the ready protocols."""
