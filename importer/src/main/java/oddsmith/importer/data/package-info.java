/** Lists of units, cards and prices: read for a pack, declared for it, and copied with changes. */
package oddsmith.importer.data;
