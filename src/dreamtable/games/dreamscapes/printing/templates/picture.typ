// A picture, to be held up or handed across the table.
#import "style.typ": *

#let picture-side(sheet) = align(center + horizon, {
  picture(sheet.svg, alt: sheet.alt, width: 100%, height: 205mm, fit: "contain")
  block(above: 7mm, width: 80%, text(font: typewriter, size: 11pt, sheet.alt))
})
