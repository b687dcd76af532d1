// Whether things should keep still: the device may ask for that, and so may the child.

const device = matchMedia("(prefers-reduced-motion: reduce)");

export const isCalm = () => device.matches || "lessMotion" in document.documentElement.dataset;
