@import oddsmith.reports.drawing.Drawing
@import oddsmith.reports.drawing.Mark
@import oddsmith.reports.drawing.Svg
@param Drawing drawing
@param String description
<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="${description}" width="${Svg.number(drawing.width())}" height="${Svg.number(drawing.height())}" viewBox="0 0 ${Svg.number(drawing.width())} ${Svg.number(drawing.height())}" font-family="Roboto, Arial, Helvetica, sans-serif" stroke-linejoin="round">
@for(Mark mark : drawing.marks())
@if(mark instanceof Mark.Fill fill)
<path fill="${Svg.colour(fill.colour())}" fill-opacity="${Svg.opacity(fill.colour())}" d="${Svg.path(fill.shape())}"></path>
@elseif(mark instanceof Mark.Line line)
<path fill="none" stroke="${Svg.colour(line.colour())}" stroke-width="${Svg.number(line.stroke().getLineWidth())}" stroke-dasharray="${Svg.dashes(line.stroke())}" d="${Svg.path(line.shape())}"></path>
@elseif(mark instanceof Mark.Text text)
<text x="${Svg.number(text.x())}" y="${Svg.number(text.y())}" fill="${Svg.colour(text.pen().colour())}" font-size="${Svg.number(text.pen().size())}" font-weight="${text.pen().bold() ? "bold" : null}" textLength="${Svg.length(text)}" lengthAdjust="spacingAndGlyphs">${text.text()}</text>
@endif
@endfor
</svg>
