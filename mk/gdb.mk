# The gdb script: where it is installed, and its linters.

.PHONY: lint-python

INSTALL_FILES += share/gdb/libobjc-gdb.py:$(DATADIR)/libobjc-gdb.py
TEST_PACKAGES += gdb
LINT_PACKAGES += python3-venv
LINT_STEPS += lint-python

PYTHON_TOOLS := build/python-tools
PYTHON_SOURCES = $(shell find share tests-objc -name "*.py")

$(PYTHON_TOOLS)/bin/mypy:
	python3 -m venv $(PYTHON_TOOLS)
	$(PYTHON_TOOLS)/bin/pip install --quiet --disable-pip-version-check mypy==2.5.0 ruff==0.17.8 types-gdb==16.3.0.20260712

lint-python: $(PYTHON_TOOLS)/bin/mypy
	$(PYTHON_TOOLS)/bin/ruff format --no-cache --check $(PYTHON_SOURCES)
	$(PYTHON_TOOLS)/bin/ruff check --no-cache $(PYTHON_SOURCES)
	$(PYTHON_TOOLS)/bin/mypy --strict --cache-dir $(PYTHON_TOOLS)/cache $(PYTHON_SOURCES)
