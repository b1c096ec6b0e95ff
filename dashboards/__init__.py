"""The Streamlit dashboard. It draws what the analyzer computed and knows no rules."""
