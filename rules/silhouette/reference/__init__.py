"""The in-app rules reference and the house rules, by topic. `articles` and `settings` gather them."""
