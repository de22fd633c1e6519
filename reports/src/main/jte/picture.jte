@import oddsmith.reports.model.Anchors
@import oddsmith.reports.model.Exhibit
@import oddsmith.reports.render.html.HtmlRenderer
@param Exhibit exhibit
@param Anchors anchors
<div class="picture">
<h3>${exhibit.title()}</h3>
<p class="small">${exhibit.subtitle()} <a href="#${anchors.of(exhibit)}">See its figures</a></p>
<div class="chart">
<div class="wide">@template.drawing(exhibit.plot().draw(HtmlRenderer.WIDE), exhibit.description())</div>
<div class="narrow">@template.drawing(exhibit.plot().draw(HtmlRenderer.NARROW), exhibit.description())</div>
</div>
</div>
