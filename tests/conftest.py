import os

# Commands speak the locale's language, and the tests read English.
os.environ["LANGUAGE"] = "en"
# Only a test that asks for practice pays for it.
os.environ["TENBIN_PRACTICE"] = "0"
