site_name: MICROCOSM for Python
site_dir: build/manual
use_directory_urls: false
theme:
  name: readthedocs
  highlightjs: false  # it would be fetched from the internet
exclude_docs: "*.py"
hooks: [docs/hooks.py]
validation:
  anchors: warn
nav:
  - Start: [index.md, tutorial.md, glossary.md]
  - Guides: [playing.md, shaders.md, shadertoy.md, productions.md, 3d.md, shapes.md, lighting.md, models.md, canvas.md, particles.md, songs.md, effects.md, midi.md, listening.md, rocket.md, films.md, numpy.md, packing.md, doctor.md]
  - In depth: [renderer.md, procedural.md, kit.md, instruments.md, math.md, kernels.md, gl.md, hello-world.md, anatomy.md, compressor.md]
  - Reference: [api.md, glsl.md, platforms.md, limits.md, performance.md, architecture.md, names.md]
