@import java.util.List
@import oddsmith.reports.render.html.HtmlRenderer
@import oddsmith.reports.model.TextTable
@param TextTable listing
@param String description
!{List<String> headings = listing.headings(); int labels = listing.labelColumns(); boolean crowded = HtmlRenderer.isCrowded(listing);}
<div class="scroll" role="region" aria-label="${description}" tabindex="0">
<table class="${labels == headings.size() ? "words" : crowded ? "figures crowded" : "figures"}">
<thead>
@if(!listing.span().isEmpty())
<tr class="span"><td colspan="${labels}"></td><th colspan="${headings.size() - labels}" scope="colgroup">${listing.span()}</th></tr>
@endif
<tr>@for(int c = 0; c < headings.size(); c++)<th scope="col" class="${c < labels ? null : "figure"}">${headings.get(c)}</th>@endfor</tr>
</thead>
<tbody>
@for(List<String> row : listing.rows())
<tr><th scope="row" class="${HtmlRenderer.isShort(row.get(0)) ? "short" : null}">${row.get(0)}</th>@for(int c = 1; c < row.size(); c++)<td class="${c >= labels ? (row.get(c).contains(" (") ? "figure long" : "figure") : HtmlRenderer.isShort(row.get(c)) ? "short" : null}" data-heading="${labels == headings.size() || crowded ? headings.get(c) : null}">${row.get(c)}</td>@endfor</tr>
@endfor
</tbody>
</table>
</div>
@if(!listing.remark().isEmpty())
<p class="small">${listing.remark()}</p>
@endif
