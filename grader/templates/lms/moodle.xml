{% import "lms/words.html" as words %}

{% macro opening() %}<?xml version="1.0" encoding="UTF-8"?>{{ "\n" }}<quiz>{{ "\n" }}{% endmacro %}

{% macro closing(stamp) %}<!-- {{ stamp }} -->{{ "\n" }}</quiz>{{ "\n" }}{% endmacro %}

{% macro text(content) %}
  {# Outside CDATA, Moodle's parser drops a space that stands next to an entity. #}
  {% autoescape false %}<text><![CDATA[{{ content|replace("]]>", "]]&gt;") if "]]>" in content else content }}]]></text>{% endautoescape %}
{% endmacro %}

{% macro category(path) %}<question type="category"><category>{{ text(path) }}</category></question>{% endmacro %}

{% macro field(tag, content, files) %}
  <{{ tag }} format="html">
    {{ text(content) }}
    {% for name, base64 in files.items() %}<file name="{{ name }}" path="/" encoding="base64">{{ base64|safe }}</file>{% endfor %}
  </{{ tag }}>
{% endmacro %}

{% macro question(name, fields) %}
  <question type="cloze">
    <name>{{ text(name) }}</name>
    {% for tag, content, files in fields %}{{ field(tag, content, files) }}{% endfor %}
  </question>
{% endmacro %}

{% macro essay(name, points, fields) %}
  <question type="essay">
    <name>{{ text(name) }}</name>
    {% for tag, content, files in fields %}{{ field(tag, content, files) }}{% endfor %}
    <defaultgrade>{{ points }}</defaultgrade>
    <responseformat>plain</responseformat>
    <responsefieldlines>10</responsefieldlines>
  </question>
{% endmacro %}

{% macro essay_asked(section, earlier, html) %}
  {{ words.statement(section, html, say(html.lang, "sheet.rule") if section.items[1:]) }}
  {{ words.leading_up(earlier, html) }}
  {% for item in section.items %}
    <p>{% if loop.length > 1 %}{{ loop.index }}. {% endif %}{{ words.asking(item, item.how if item.field.cells else item.field.how, html) }}</p>
    {% for letter, text in item.field.options %}<p>{{ words.lettered(letter, text, html) }}</p>{% endfor %}
  {% endfor %}
{% endmacro %}

{% macro box(weight, box) %}
  {# Patterns and hints come escaped for Moodle, and a box has too many to write one by one. #}
  {% autoescape false %}
    {{ "{" }}{{ weight }}:{{ box.type }}:
      {% set runs %}
        {% for patterns, percent, hint in box.runs %}
          {% set before = "~%0%" if not percent else "~=" if percent == 100 else "~%%%.7g%%" % percent %}
          {% set after = hint and "#" + hint %}
          {{ before + (after + before).join(patterns) + after }}
        {% endfor %}
      {% endset %}
      {{ runs[1:] }}
    }
  {% endautoescape %}
{% endmacro %}

{% macro asked(section, blanks, html, as_text, boxes) %}
  {% set lang = html.lang %}
  {{ as_text(words.statement(section, html)) }}
  {% if blanks|rejectattr("1.shape", "eq", "choice")|list %}
    {# The same whether or not a value is undefined, so that it is no clue. #}
    <p>{{ say(lang, "sheet.rule") }} {{ say(lang, "lms.one_number") }} {{ say(lang, "lms.if_undefined", answer=say(lang, "answer.undefined")) }}</p>
  {% endif %}
  <ol>
    {% for item, blank, weight in blanks %}
      <li>
        {% if blank.shape == "grid" %}
          <p>{{ as_text(words.asking(item, blank.how ~ ("; " ~ say(lang, "answer.places", count=blank.places) if blank.places else ""), html)) }}</p>
          {% set cells = boxes.of_grid(blank) %}
          {% call(row, column, cell) words.grid(blank.heading, blank.rows) %}{{ box(weight, cells[row, column]) }}{% endcall %}
        {% else %}
          <p>{{ as_text(words.asking(item, blank.how, html)) }}</p>
          {% if blank.shape == "choice" and "](picture:" in blank.offers|map(attribute="markdown")|join %}
            {# A question's files belong to its text, so options with pictures stand above a choice of their letters. #}
            {% for letter, text in item.field.options %}<p>{{ as_text(words.lettered(letter, text, html)) }}</p>{% endfor %}
            {{ box(weight, boxes.of_letters(item.field.options, blank)) }}
          {% elif blank.shape == "choice" %}{{ box(weight, boxes.of(item.solution.question, blank)) }}{% else %}<p>{{ box(weight, boxes.of(item.solution.question, blank)) }}</p>{% endif %}
        {% endif %}
      </li>
    {% endfor %}
  </ol>
{% endmacro %}
