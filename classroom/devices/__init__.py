"""Devices that children share, and the company that sits round one."""
