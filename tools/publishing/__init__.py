"""Every edition that is made from the notebooks."""
