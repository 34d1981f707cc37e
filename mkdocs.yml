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
  - Start: [index.md, tutorial.md, glossary.md, platforms.md, doctor.md]
  - Run a shader: [shaders.md, shadertoy.md, dialects.md, playing.md]
  - Make a film: [films.md, canvas.md, models.md, listening.md, numpy.md]
  - Make an intro: [productions.md, packing.md, rocket.md, hello-world.md, anatomy.md, compressor.md]
  - Perform: [live.md]
  - The picture: [3d.md, lighting.md, shapes.md, procedural.md, particles.md, kit.md, renderer.md]
  - The music: [songs.md, instruments.md, effects.md, midi.md]
  - Foundations: [math.md, kernels.md, gl.md]
  - Reference: [api.md, glsl.md, limits.md, performance.md, names.md, architecture.md]
