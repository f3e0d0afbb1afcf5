package crapette;

/** One seat's cards, the face-down ones too. */
public final class Side {
    /** The face-up cards of the reserve. */
    public Pile reserve = Pile.EMPTY;

    public Pile hiddenReserve = Pile.EMPTY;

    /** The next card to be drawn is on top. */
    public Pile stock = Pile.EMPTY;

    public Pile waste = Pile.EMPTY;

    /** Whether the stock is a waste that was turned over. */
    public boolean isStockKnown;

    Side copy() {
        var copy = new Side();
        copy.reserve = reserve;
        copy.hiddenReserve = hiddenReserve;
        copy.stock = stock;
        copy.waste = waste;
        copy.isStockKnown = isStockKnown;
        return copy;
    }

    void turnUpReserve() {
        reserve = reserve.plus(hiddenReserve.top);
        hiddenReserve = hiddenReserve.below;
    }

    Card takeFromReserve() {
        Card card = reserve.top;
        reserve = reserve.below;
        if (reserve.isEmpty() && !hiddenReserve.isEmpty()) turnUpReserve(); // 3.6
        return card;
    }

    Card draw() {
        if (stock.isEmpty()) {
            stock = waste.reversed();
            waste = Pile.EMPTY;
            isStockKnown = true;
        }
        Card card = stock.top;
        stock = stock.below;
        return card;
    }

    /** Mixes these cards into a hash. */
    long hash(long key) {
        key = Pile.mixBits(key + reserve.hash);
        key = Pile.mixBits(key + hiddenReserve.hash);
        key = Pile.mixBits(key + (isStockKnown && !stock.isEmpty() ? ~stock.hash : stock.hash));
        return Pile.mixBits(key + waste.hash);
    }
}
