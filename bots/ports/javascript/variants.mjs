// The three variants. Whatever differs between them is a field here.
const USUAL = {
  slug: "",
  reserveSize: 13,
  movesRuns: false,
  playsFromWaste: false,
  hasReveal: false,
  reserveNeedsSpace: false, // to go anywhere but a foundation
  drawnNeedsSpace: false, // to go on the opponent's reserve
  // The duties:
  fillSpaces: false, // 5.1
  reserveToFoundation: false, // 5.2
  foundationsFirst: false, // 5.3
  houseBeforeLoading: false, // 5.4
  reserveBeforeStock: false, // 5.5
  reserveIntoSpace: false, // 5.6
  revealFirst: false, // 5.7
  playDrawn: false, // 5.8
};

const VARIANTS = [
  {
    ...USUAL,
    slug: "russian-bank",
    fillSpaces: true,
    foundationsFirst: true,
    houseBeforeLoading: true,
    reserveBeforeStock: true,
    playDrawn: true,
  },
  {
    ...USUAL,
    slug: "crapette",
    movesRuns: true,
    drawnNeedsSpace: true,
    reserveToFoundation: true,
    foundationsFirst: true,
    reserveIntoSpace: true,
  },
  {
    ...USUAL,
    slug: "crapo",
    reserveSize: 14,
    movesRuns: true,
    playsFromWaste: true,
    hasReveal: true,
    reserveNeedsSpace: true,
    drawnNeedsSpace: true,
    reserveToFoundation: true,
    revealFirst: true,
    playDrawn: true,
  },
];

export function variantNamed(slug) {
  const variant = VARIANTS.find((each) => each.slug === slug);
  if (!variant) throw new Error("this port plays only russian-bank, crapette and crapo");
  return variant;
}
