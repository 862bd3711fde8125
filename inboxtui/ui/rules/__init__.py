"""The screens for rules: writing them, answering their proposals, and seeing what they did."""
