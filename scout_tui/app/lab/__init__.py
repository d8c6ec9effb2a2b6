"""The Lab tab: settings, the learning curve and the running summary."""
