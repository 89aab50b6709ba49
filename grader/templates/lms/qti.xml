{# QTI 1.2, in the dialect that Canvas reads. #}
{% import "lms/words.html" as words %}

{% macro declaration() %}<?xml version="1.0" encoding="UTF-8"?>{{ "\n" }}{% endmacro %}

{% macro opening(ident, title) %}
  {{ declaration() }}
  <questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="{{ ident }}" title="{{ title }}"><section ident="root_section">{{ "\n" }}
{% endmacro %}

{% macro closing() %}</section></assessment></questestinterop>{{ "\n" }}{% endmacro %}

{% macro material(html) %}<material><mattext texttype="text/html">{{ html|forceescape }}</mattext></material>{% endmacro %}

{% macro earning(score="100", action="Set") %}
  <respcondition continue="{{ 'No' if action == 'Set' else 'Yes' }}">
    <conditionvar>{{ caller() }}</conditionvar><setvar action="{{ action }}" varname="SCORE">{{ score }}</setvar>
  </respcondition>
{% endmacro %}

{% macro cell_name(row, column) %}point{{ row }}{{ "xyzuvw"[column] }}{% endmacro %}

{% macro asked(statement, earlier, item, blank, undefined, factor, html) %}
  {% set lang = html.lang %}
  <div>
    {{ statement }}
    {{ words.leading_up(earlier, html) }}
    <p>{{ words.asking(item, blank.how, html) }}</p>
    {% if blank.shape == "grid" %}
      {% call(row, column, cell) words.grid(blank.heading, blank.rows) %}[{{ cell_name(row, column) }}]{% endcall %}
    {% elif blank.shape not in ("choice", "essay") %}
      <p>{{ say(lang, "lms.decimals_only") }} {{ say(lang, "lms.if_undefined", answer=undefined) }}</p>
      {% if factor > 1 %}<p><b>{{ say(lang, "lms.multiplied", factor="{:,}".format(factor).replace(",", "\u00a0")) }}</b></p>{% endif %}
    {% endif %}
  </div>
{% endmacro %}

{% macro responses(blank, html) %}
  {% if blank.shape == "choice" %}
    <response_lid ident="response1" rcardinality="{{ 'Multiple' if blank.is_many else 'Single' }}"><render_choice>
      {% for offer in blank.offers %}
        <response_label ident="option{{ loop.index }}">{{ material(html.inline(offer.markdown)) }}</response_label>
      {% endfor %}
    </render_choice></response_lid>
  {% elif blank.shape == "grid" %}
    {% for row, cells in blank.rows.items() %}{% for cell in cells %}{% if cell.blank %}
      {% set name = cell_name(row, loop.index0) %}
      <response_lid ident="response_{{ name }}"><material><mattext>{{ name }}</mattext></material><render_choice>
        {% for value in blank.menu %}
          <response_label ident="{{ name }}_{{ loop.index0 }}"><material><mattext texttype="text/plain">{{ value }}</mattext></material></response_label>
        {% endfor %}
      </render_choice></response_lid>
    {% endif %}{% endfor %}{% endfor %}
  {% elif blank.shape == "essay" %}
    <response_str ident="response1" rcardinality="Single"><render_fib><response_label ident="answer1" rshuffle="No"/></render_fib></response_str>
  {% else %}
    <response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
  {% endif %}
{% endmacro %}

{% macro chosen(number) %}<varequal respident="response1">option{{ number }}</varequal>{% endmacro %}

{% macro scoring(blank, ranges, share) %}
  {% if blank.shape == "choice" and blank.is_many %}
    {% call earning() %}
      <and>{% for offer in blank.offers %}{% if offer.is_right %}{{ chosen(loop.index) }}{% else %}<not>{{ chosen(loop.index) }}</not>{% endif %}{% endfor %}</and>
    {% endcall %}
  {% elif blank.shape == "choice" %}
    {# After a rekey several may be right, and Canvas reads only one option from each condition. #}
    {% for offer in blank.offers %}{% if offer.is_right %}{% set number = loop.index %}{% call earning() %}{{ chosen(number) }}{% endcall %}{% endif %}{% endfor %}
  {% elif blank.shape == "grid" %}
    {% for row, cells in blank.rows.items() %}{% for cell in cells %}{% if cell.blank %}
      {% set name = cell_name(row, loop.index0) %}
      {% call earning(share, "Add") %}<varequal respident="response_{{ name }}">{{ name }}_{{ blank.menu.index(cell.exact) }}</varequal>{% endcall %}
    {% endif %}{% endfor %}{% endfor %}
  {% elif blank.shape == "essay" %}
    <respcondition continue="No"><conditionvar><other/></conditionvar></respcondition>
  {% else %}
    {# Canvas gives full marks to every listed range, so mistakes cannot be listed for their hints. #}
    {# There are thousands of ranges, too many to call `earning` or to escape digits for each. #}
    {% autoescape false %}{% for low, high in ranges %}
      <respcondition continue="No">
        <conditionvar><vargte respident="response1">{{ low }}</vargte><varlte respident="response1">{{ high }}</varlte></conditionvar>
        <setvar action="Set" varname="SCORE">100</setvar>
      </respcondition>
    {% endfor %}{% endautoescape %}
  {% endif %}
{% endmacro %}

{% macro item(it, points, html) %}
  <item ident="{{ it.ident }}" title="{{ it.title }}">
    <itemmetadata><qtimetadata>
      <qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>{{ it.type }}</fieldentry></qtimetadatafield>
      <qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>{{ points }}</fieldentry></qtimetadatafield>
    </qtimetadata></itemmetadata>
    <presentation>{{ material(it.asked) }}{{ responses(it.blank, html) }}</presentation>
    <resprocessing>
      <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
      {% for option in it.feedback|reverse %}
        <respcondition continue="Yes">
          <conditionvar>{% if option %}<varequal respident="response1">{{ option }}</varequal>{% else %}<other/>{% endif %}</conditionvar>
          <displayfeedback feedbacktype="Response" linkrefid="{{ option or 'general' }}_fb"/>
        </respcondition>
      {% endfor %}
      {{ scoring(it.blank, it.ranges, it.share) }}
    </resprocessing>
    {% for option, feedback in it.feedback.items() %}
      <itemfeedback ident="{{ option or 'general' }}_fb"><flow_mat>{{ material(feedback) }}</flow_mat></itemfeedback>
    {% endfor %}
  </item>
{% endmacro %}

{% macro group_opening(ident, title, points) %}
  <section ident="{{ ident }}" title="{{ title }}">
    <selection_ordering><selection>
      <selection_number>1</selection_number>
      <selection_extension><points_per_item>{{ points }}</points_per_item></selection_extension>
    </selection></selection_ordering>
{% endmacro %}

{% macro group_closing() %}</section>{% endmacro %}

{% macro settings(ident, title, level) %}
  {{ declaration() }}
  <quiz identifier="{{ ident }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
    <title>{{ title }}</title>
    <quiz_type>assignment</quiz_type>
    <shuffle_answers>false</shuffle_answers>
    <hide_results>{{ "always" if level == "none" else "" }}</hide_results>
    <show_correct_answers>{{ (level == "solution")|lower }}</show_correct_answers>
  </quiz>{{ "\n" }}
{% endmacro %}

{% macro manifest(ident, resources) %}
  {{ declaration() }}
  <manifest identifier="{{ ident }}" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
    <organizations/>
    <resources>
      {% for identifier, type, path, dependency in resources %}
        <resource identifier="{{ identifier }}" type="{{ type }}" href="{{ path }}">
          <file href="{{ path }}"/>
          {% if dependency %}<dependency identifierref="{{ dependency }}"/>{% endif %}
        </resource>
      {% endfor %}
    </resources>
  </manifest>{{ "\n" }}
{% endmacro %}
