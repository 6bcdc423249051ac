"""Processes that do all the work with rules, so that no plugin or study can stall the server.

A job is a function at the top of a module. Its arguments and its answer are pickled.
"""
