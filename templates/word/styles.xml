<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{# Sizes of type are in half points, and other lengths in twentieths of a point. Word needs the
   elements of each style in the order of its schema. #}
{% macro style(id, name, based_on="Normal", own=true, next=none) %}
<w:style w:type="paragraph"{% if own %} w:customStyle="1"{% endif %} w:styleId="{{ id }}"><w:name w:val="{{ name }}"/><w:basedOn w:val="{{ based_on }}"/>{% if next %}<w:next w:val="{{ next }}"/>{% endif %}<w:qFormat/>
{{ caller() }}</w:style>
{% endmacro %}
{% macro size(half_points) %}<w:sz w:val="{{ half_points }}"/><w:szCs w:val="{{ half_points }}"/>{% endmacro %}
{% macro font(name) %}<w:rFonts w:ascii="{{ name }}" w:hAnsi="{{ name }}" w:cs="{{ name }}"/>{% endmacro %}
{% macro hanging(indent, after) %}<w:pPr><w:keepLines/><w:tabs><w:tab w:val="left" w:pos="{{ indent }}"/></w:tabs><w:spacing w:after="{{ after }}"/><w:ind w:left="{{ indent }}" w:hanging="{{ indent }}"/></w:pPr>{% endmacro %}
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docDefaults>
<w:rPrDefault><w:rPr>{{ font("Times New Roman") }}{{ size(20) }}<w:lang w:val="en-GB"/></w:rPr></w:rPrDefault>
<w:pPrDefault><w:pPr><w:widowControl/><w:spacing w:after="0" w:line="240" w:lineRule="auto"/></w:pPr></w:pPrDefault>
</w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
<w:style w:type="character" w:default="1" w:styleId="DefaultParagraphFont"><w:name w:val="Default Paragraph Font"/><w:semiHidden/></w:style>
<w:style w:type="table" w:default="1" w:styleId="TableNormal"><w:name w:val="Normal Table"/><w:semiHidden/>
<w:tblPr><w:tblInd w:w="0" w:type="dxa"/><w:tblCellMar><w:left w:w="108" w:type="dxa"/><w:right w:w="108" w:type="dxa"/></w:tblCellMar></w:tblPr></w:style>
<w:style w:type="table" w:customStyle="1" w:styleId="ThreeRules"><w:name w:val="Three Rules"/><w:basedOn w:val="TableNormal"/>
<w:tblPr><w:tblBorders><w:top w:val="single" w:sz="8" w:space="0" w:color="000000"/><w:bottom w:val="single" w:sz="8" w:space="0" w:color="000000"/></w:tblBorders></w:tblPr></w:style>
<w:style w:type="character" w:customStyle="1" w:styleId="Code"><w:name w:val="Code"/><w:rPr>{{ font("Courier New") }}<w:noProof/>{{ size(17) }}</w:rPr></w:style>
{% call style("Title", "Title", own=false, next="Subtitle") %}
<w:pPr><w:keepNext/><w:spacing w:after="80"/></w:pPr><w:rPr>{{ size(38) }}</w:rPr>
{% endcall %}
{% call style("Subtitle", "Subtitle", own=false, next="BodyText") %}
<w:pPr><w:pBdr><w:bottom w:val="single" w:sz="6" w:space="6" w:color="000000"/></w:pBdr></w:pPr><w:rPr><w:color w:val="444444"/></w:rPr>
{% endcall %}
{% call style("Heading1", "heading 1", own=false, next="BodyText") %}
<w:pPr><w:keepNext/><w:keepLines/><w:spacing w:before="340" w:after="100"/><w:outlineLvl w:val="0"/></w:pPr><w:rPr><w:b/>{{ size(26) }}</w:rPr>
{% endcall %}
{% call style("Heading2", "heading 2", own=false, next="BodyText") %}
<w:pPr><w:keepNext/><w:keepLines/><w:spacing w:before="260" w:after="60"/><w:outlineLvl w:val="1"/></w:pPr><w:rPr><w:b/>{{ size(22) }}</w:rPr>
{% endcall %}
{% call style("BodyText", "Body Text", own=false) %}
<w:pPr><w:spacing w:after="100" w:line="264" w:lineRule="auto"/><w:jc w:val="both"/></w:pPr>
{% endcall %}
{% call style("Caveat", "Caveat") %}
<w:pPr><w:pBdr><w:left w:val="single" w:sz="10" w:space="6" w:color="9A4A00"/></w:pBdr><w:spacing w:after="100"/><w:ind w:left="150"/></w:pPr><w:rPr>{{ size(19) }}</w:rPr>
{% endcall %}
{% call style("Aside", "Aside") %}
<w:pPr><w:spacing w:after="100"/></w:pPr><w:rPr><w:color w:val="444444"/>{{ size(18) }}</w:rPr>
{% endcall %}
{% call style("Command", "Command") %}
<w:pPr><w:shd w:val="clear" w:color="auto" w:fill="F3F3F0"/><w:spacing w:after="100"/></w:pPr>
{% endcall %}
{% call style("Caption", "caption", own=false, next="BodyText") %}
<w:pPr><w:keepLines/><w:spacing w:before="60" w:after="160"/></w:pPr><w:rPr>{{ size(18) }}</w:rPr>
{% endcall %}
{% call style("Figure", "Figure", next="Caption") %}
<w:pPr><w:keepNext/><w:spacing w:before="160"/><w:jc w:val="center"/></w:pPr>
{% endcall %}
{% call style("TableText", "Table Text") %}
<w:pPr><w:spacing w:before="24" w:after="24"/></w:pPr><w:rPr><w:noProof/>{{ size(18) }}</w:rPr>
{% endcall %}
{% call style("TableTextSmall", "Table Text Small", "TableText") %}
<w:pPr><w:spacing w:before="16" w:after="16"/></w:pPr><w:rPr>{{ size(16) }}</w:rPr>
{% endcall %}
{% call style("TableTextSmallest", "Table Text Smallest", "TableTextSmall") %}
<w:rPr>{{ size(14) }}</w:rPr>
{% endcall %}
{% call style("TableNote", "Table Note") %}
<w:pPr><w:keepLines/><w:spacing w:before="70" w:after="120"/></w:pPr><w:rPr>{{ size(16) }}</w:rPr>
{% endcall %}
{% call style("Check", "Check") %}{{ hanging(1400, 60) }}<w:rPr>{{ size(18) }}</w:rPr>{% endcall %}
{% call style("Fact", "Fact") %}{{ hanging(2200, 60) }}<w:rPr>{{ size(18) }}</w:rPr>{% endcall %}
{% call style("Bibliography", "Bibliography", own=false) %}{{ hanging(440, 50) }}<w:rPr>{{ size(18) }}</w:rPr>{% endcall %}
{% call style("PagesEnd", "Pages End") %}
<w:pPr><w:spacing w:line="20" w:lineRule="exact"/></w:pPr>
{% endcall %}
{% call style("Footer", "footer", own=false) %}
<w:pPr><w:jc w:val="center"/></w:pPr><w:rPr>{{ size(18) }}</w:rPr>
{% endcall %}
</w:styles>
