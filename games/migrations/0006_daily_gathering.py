from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0005_daily_practice")]

    operations = [migrations.AlterField("gathering", "game", models.CharField(blank=True, max_length=20))]
