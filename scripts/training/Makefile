# Rebuilds the models that are stale, in order. See docs/training.md.
#   make -f scripts/training/Makefile DATA=folder [KEEP="cs en"] [MODEL...]

ifndef DATA
$(error Give DATA=folder; docs/data.md says how to fill it)
endif

SCRIPTS := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))/..)
BUNDLED := $(abspath $(SCRIPTS)/../models/sempos_models)
PYTHON ?= $(abspath $(SCRIPTS)/../.venv/bin/python)
OUT ?= build
CHECKPOINTS ?= checkpoints
HUNSPELL ?= /usr/share/hunspell/cs_CZ.dic
WORDNET ?= /usr/share/wordnet
ENCODER ?= sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2

# The new models stand before the bundled ones, so each step learns from those made before it.
MODELS := $(OUT)/sempos_models
RUN := PYTHONPATH=$(abspath $(OUT)):$(PYTHONPATH) $(PYTHON) $(SCRIPTS)
NAMES := dictionary-cs dictionary-en spelling-cs cs en tuned-cs tuned-en tecto-cs tecto-en tuned deep

# A manifest is written last, so it shows that its model is whole.
model = $(1:%=$(MODELS)/%/manifest.json)
data = $(shell find -L $(wildcard $(1:%=$(DATA)/%)) /dev/null -type f)
code = $(SCRIPTS)/$(1) $(wildcard $(SCRIPTS)/training/$(2)/*.* $(SCRIPTS)/training/common/*.py)
package = $(shell find $(1:%=$(SCRIPTS)/../pipeline/sempos/%) -name '*.py')
trained = $(call model,$(filter-out $(KEEP),$(1)))

.PHONY: all install $(NAMES)
all: $(NAMES)
$(NAMES): %: $(MODELS)/%/manifest.json

install: all
	cp -R $(NAMES:%=$(MODELS)/%) $(BUNDLED)

$(call model,$(NAMES)): | $(MODELS)/__init__.py
$(MODELS)/__init__.py:
	mkdir -p $(MODELS) $(CHECKPOINTS)
	touch $@

$(call model,$(KEEP)): $(MODELS)/%/manifest.json: $(BUNDLED)/%/manifest.json
	cp -R $(BUNDLED)/$* $(MODELS)

$(call trained,dictionary-cs dictionary-en): $(MODELS)/dictionary-%/manifest.json: \
		$(HUNSPELL) $(WORDNET)/verb.exc $(SCRIPTS)/training/analyser/dictionary.py
	mkdir -p $(@D)
	$(if $(filter cs,$*),cp $(BUNDLED)/dictionary-cs/LICENSE $(@D))
	$(RUN)/build_dictionaries.py $* --hunspell $(HUNSPELL) --wordnet $(WORDNET)

$(call trained,spelling-cs): $(HUNSPELL) $(call data,clean/parallel) \
		$(SCRIPTS)/training/analyser/word_list.py
	mkdir -p $(@D)
	cp $(BUNDLED)/spelling-cs/LICENSE $(@D)
	$(RUN)/build_word_list.py $(DATA) --hunspell $(HUNSPELL)

$(call trained,cs en): $(MODELS)/%/manifest.json: \
		$(call data,ud lexicon) $(call code,train_analyser.py,analyser)
	$(RUN)/train_analyser.py $* $(DATA) --checkpoint $(CHECKPOINTS)/$*.checkpoint $(ANALYSER_OPTIONS)

$(call trained,tuned-cs tuned-en): $(MODELS)/tuned-%/manifest.json: \
		$(call data,ud lexicon) $(SCRIPTS)/build_tuned_tables.py $(SCRIPTS)/training/tuned/vectors.py
	$(RUN)/build_tuned_tables.py $* $(DATA) --encoder $(ENCODER)

# English takes the weights of a frame's fit from Czech.
$(call trained,tecto-en): $(call model,tecto-cs)
$(call trained,tecto-cs tecto-en): $(MODELS)/tecto-%/manifest.json: \
		$(call model,% dictionary-% tuned-%) $(call data,ud lexicon tecto deep) \
		$(wildcard $(SCRIPTS)/training/tecto/trees/*) \
		$(call code,train_tecto.py,tecto) $(call package,analysers tecto languages)
	$(RUN)/train_tecto.py $(DATA) --language $* --checkpoints $(CHECKPOINTS)/tecto

$(call trained,tuned): $(call model,tecto-cs tecto-en) $(call data,wmt) \
		$(call code,fit_tuned.py,tuned) $(call package,comparison metrics/tuned)
	mkdir -p $(@D)
	$(RUN)/fit_tuned.py $(wildcard $(DATA)/wmt/*/) --out $(@D)/weights.json

# Only new data makes the encoder start anew; after any other change, the head is refitted.
$(CHECKPOINTS)/deep/started: $(call data,modern/train labelled/train raw wmt ud clean/parallel)
	rm -rf $(@D)
	mkdir -p $(@D)
	touch $@

$(call trained,deep): $(CHECKPOINTS)/deep/started $(call model,tuned spelling-cs) \
		$(call data,clean deep/dictionary) $(call code,train_deep.py,deep) \
		$(call package,comparison judge metrics/deep)
	$(RUN)/train_deep.py $(DATA) --encoder $(ENCODER) --wordnet $(WORDNET) \
		--checkpoints $(CHECKPOINTS)/deep --out $(@D) $(DEEP_OPTIONS)
