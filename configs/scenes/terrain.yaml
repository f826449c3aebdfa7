# Level geometry: a height field, and steps from an OBJ file whose path is relative to this one.
colliders:
  - name: hills
    height_field:
      size: [8, 6]              # along x and z, centred on `at`
      heights:                  # each row runs along x
        - [0.6, 0.3, 0, 0.2, 0.5]
        - [0.9, 0.4, 0, 0, 0]
        - [0.5, 0.7, 0.1, 0, 0]
        - [0.3, 0.2, 0, 0.1, 0.4]
  - {name: steps, mesh: meshes/steps.obj, scale: 0.01, at: [2, 0, 0]}    # modelled in centimetres

ropes:
  - {name: hose, links: 16, radius: 0.02, start: {pin: [-3.5, 1.2, -1]}, end: {at: [-0.5, 1.2, 0]}}
  - {name: cable, links: 20, radius: 0.02, start: {pin: [3.1, 0.8, 0]}, end: {at: [1, 0.8, 0]}}
