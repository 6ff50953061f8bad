"""Engines that run code from outside tprlab: a command, or a researcher's Python file."""
