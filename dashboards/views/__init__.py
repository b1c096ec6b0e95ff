"""The pages. Each module has a `show` function; `dashboards.app` puts them in the navigation."""
