"""Who a browser is, the codes and addresses that bring it here, and the limits on it."""
