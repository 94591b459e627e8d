"""The Two classes page: a module for each topic, each with a `show(pair, options)`."""
