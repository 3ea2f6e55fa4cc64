import os

# Commands speak the locale's language, and the tests read English.
os.environ["LANGUAGE"] = "en"
