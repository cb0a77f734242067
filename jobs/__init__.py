"""Background jobs: progress, cancelling and recovery. Other apps register their kinds of job here."""
