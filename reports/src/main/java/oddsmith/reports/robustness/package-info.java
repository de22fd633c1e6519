/** The answer of {@code rulings --together}, in words and charts. */
package oddsmith.reports.robustness;
