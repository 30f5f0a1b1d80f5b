# What the trainer runs in, for micromamba.
channels: [conda-forge]
dependencies:
  - python=3.11
  - pytorch-cpu=2.13.0
  - numpy=2
  - pillow
  - pip
  - pip: [opencv-python-headless]
