"""One small grammar and evaluator, for specs and for what students type."""
