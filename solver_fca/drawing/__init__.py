"""Line diagrams: the concepts to show, their layout, one scene, and a file per output."""
