"""One module a topic, each with its commands and the facts that they give."""
