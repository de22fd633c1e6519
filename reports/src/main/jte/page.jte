@import oddsmith.engine.Version
@import oddsmith.reports.document.Anchors
@import oddsmith.reports.document.Block
@import oddsmith.reports.document.Document
@import oddsmith.reports.document.Exhibit
@import oddsmith.reports.document.Finding
@import oddsmith.reports.document.Page
@import oddsmith.reports.document.Section
@param Document document
@param Anchors anchors
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="generator" content="Oddsmith ${Version.NUMBER}">
<link rel="icon" href="data:,">
<title>${document.title()}: ${document.kind()}</title>
@template.style()
</head>
<body>
<header>
<p class="kind">${document.kind()}</p>
<h1>${document.title()}</h1>
@for(String paragraph : document.about())
<p>${paragraph}</p>
@endfor
</header>
<main>
@for(Section section : document.sections())
<section id="${anchors.of(section)}">
<h2>${section.title()}</h2>
@for(Block block : section.blocks())
@if(block instanceof Block.Paragraph paragraph)
<p>${paragraph.text()}</p>
@elseif(block instanceof Block.Points points)
<h3>${points.title()}</h3>
<ul>
@for(String point : points.points())
<li>${point}</li>
@endfor
</ul>
@elseif(block instanceof Block.Command command)
<pre><code>${command.line()}</code></pre>
@elseif(block instanceof Finding finding)
<div class="finding ${finding.tone().key()}">
<p class="tone">${finding.tone().label()}</p>
<p><strong>${finding.headline()}</strong> ${Page.unbroken(finding.detail())}@if(finding.evidence() != null) <a class="files" href="#${anchors.of(finding.evidence())}">See the chart</a>@endif</p>
</div>
@elseif(block instanceof Block.Table table && table.folded())
<details>
<summary>${table.title()}</summary>
@template.listing(table.listing(), table.title())
</details>
@elseif(block instanceof Block.Table table)
@if(!table.title().isEmpty())
<h3>${table.title()}</h3>
@endif
@template.listing(table.listing(), table.title().isEmpty() ? section.title() : table.title())
@elseif(block instanceof Exhibit exhibit)
@template.exhibit(exhibit, anchors.of(exhibit))
@endif
@endfor
</section>
@if(section == document.sections().get(0))
<nav aria-label="Contents">
<h2>Contents</h2>
<ol>
@for(Section listed : document.sections().subList(1, document.sections().size()))
<li><a href="#${anchors.of(listed)}">${listed.title()}</a>
@if(!listed.exhibits().isEmpty())
<ul>
@for(Exhibit exhibit : listed.exhibits())
<li><a href="#${anchors.of(exhibit)}">${exhibit.title()}</a></li>
@endfor
</ul>
@endif
</li>
@endfor
</ol>
</nav>
@endif
@endfor
</main>
<footer class="small files">For a forum post: <a href="report.md">Markdown</a> <a href="report.bbcode.txt">BBCode</a></footer>
</body>
</html>
