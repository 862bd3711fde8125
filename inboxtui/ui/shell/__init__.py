"""What surrounds every screen: keys, the footer, help and the palette."""
