"""The participants' server. It runs no model and keeps no state that the store lacks."""
