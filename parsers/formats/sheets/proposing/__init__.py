"""From a header and its rows to a layout, by the titles and by what adds up."""
