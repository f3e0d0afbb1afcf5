//! The three variants. Whatever differs between them is a field here.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    FillSpaces,          // 5.1
    ReserveToFoundation, // 5.2
    FoundationsFirst,    // 5.3
    HouseBeforeLoading,  // 5.4
    ReserveBeforeStock,  // 5.5
    ReserveIntoSpace,    // 5.6
    RevealFirst,         // 5.7
    PlayDrawn,           // 5.8
}

#[derive(Debug)]
pub struct Variant {
    pub slug: &'static str,
    /// In the order that they apply.
    pub duties: &'static [Duty],
    pub reserve_size: usize,
    pub swaps_packs: bool,
    pub moves_runs: bool,
    pub plays_from_waste: bool,
    /// To go anywhere but a foundation.
    pub reserve_needs_space: bool,
    /// To go on the opponent's reserve.
    pub drawn_needs_space: bool,
    pub has_reveal: bool,
}

static VARIANTS: [Variant; 3] = [
    Variant {
        slug: "russian-bank",
        duties: &[
            Duty::FillSpaces,
            Duty::FoundationsFirst,
            Duty::HouseBeforeLoading,
            Duty::ReserveBeforeStock,
            Duty::PlayDrawn,
        ],
        reserve_size: 13,
        swaps_packs: false,
        moves_runs: false,
        plays_from_waste: false,
        reserve_needs_space: false,
        drawn_needs_space: false,
        has_reveal: false,
    },
    Variant {
        slug: "crapette",
        duties: &[Duty::ReserveToFoundation, Duty::FoundationsFirst, Duty::ReserveIntoSpace],
        reserve_size: 13,
        swaps_packs: false,
        moves_runs: true,
        plays_from_waste: false,
        reserve_needs_space: false,
        drawn_needs_space: true,
        has_reveal: false,
    },
    Variant {
        slug: "crapo",
        duties: &[Duty::ReserveToFoundation, Duty::RevealFirst, Duty::PlayDrawn],
        reserve_size: 14,
        swaps_packs: true,
        moves_runs: true,
        plays_from_waste: true,
        reserve_needs_space: true,
        drawn_needs_space: true,
        has_reveal: true,
    },
];

impl Variant {
    pub fn named(slug: &str) -> Option<&'static Variant> {
        VARIANTS.iter().find(|variant| variant.slug == slug)
    }
}
