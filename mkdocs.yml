site_name: Tenbin
site_dir: build/manual
use_directory_urls: false # so that the pages open from disk
strict: true

theme:
  name: mkdocs
  highlightjs: false # it would be loaded from another site

markdown_extensions:
  - toc:
      # Japanese headings keep their words in their anchors.
      slugify: !!python/name:markdown.extensions.toc.slugify_unicode

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Guide:
      - guide/host.md
      - guide/table-cards.md
      - guide/player.md
      - guide/designer.md
      - guide/python.md
      - guide/glossary.md
  - 日本語:
      - ja/index.md
      - ja/host.md
      - ja/table-cards.md
      - ja/player.md
      - ja/designer.md
      - ja/python.md
      - ja/glossary.md
  - Reference:
      - reference/commands.md
      - reference/studies.md
      - reference/tuning.md
      - reference/building.md
      - reference/searches.md
      - reference/balance.md
      - reference/pricing.md
      - reference/knobs.md
      - reference/positions.md
      - reference/matches.md
      - reference/python.md
      - reference/limits.md
      - reference/results.md
      - reference/reports.md
      - reference/replays.md
      - reference/statistics.md
      - reference/agents.md
      - reference/environment.md
      - reference/decks.md
      - reference/card-files.md
      - reference/oracle.md
      - reference/english.md
      - reference/cards.md
      - reference/ijinden-cards.md
      - reference/magic.md
      - reference/ijinden.md
      - reference/city.md
      - reference/grid.md
  - Measurements:
      - measurements/games.md
      - measurements/agents.md
      - measurements/practice.md
      - measurements/cards.md
      - measurements/pricing.md
      - measurements/balance.md
      - measurements/building.md
      - measurements/speed.md
  - Maintainers:
      - maintainers/architecture.md
      - maintainers/adding-a-game.md
      - maintainers/adding-a-study.md
      - maintainers/oracle-compiler.md
      - maintainers/manual.md
